package main

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"net/http"

	"github.com/flakelab/flakelab/core"
)

// note is also the JSON of a note. A core.ID is a BIGINT in SQL and a string in
// JSON, so no digit is lost on either side.
type note struct {
	ID   core.ID `json:"id"`
	Text string  `json:"text"`
}

type store struct {
	db     *sql.DB
	layout core.Layout
}

func newStore(ctx context.Context, db *sql.DB, layout core.Layout) (*store, error) {
	return &store{db, layout}, migrate(ctx, db)
}

// register returns the node of the device that holds secret, giving it the next
// free one if it has none. A node is never handed out again: its first owner
// may still be making IDs somewhere offline.
func (s *store) register(ctx context.Context, secret string) (uint64, error) {
	for {
		// One statement, so that both answers come from the same moment.
		var own sql.Null[uint64]
		var next uint64
		err := s.db.QueryRowContext(ctx, `
			SELECT (SELECT node FROM devices WHERE secret_hash = $1), COALESCE(MAX(node) + 1, 0)
			FROM devices`, hash(secret)).Scan(&own, &next)
		if err != nil || own.Valid {
			return own.V, err
		}
		if nodes := s.layout.Capacity().Nodes; next >= nodes {
			return 0, refuse(http.StatusConflict, "no-nodes-left",
				"All %d nodes are taken, so this server can register no more devices. It needs a layout with more node bits.", nodes)
		}
		// The two unique keys settle any race, and the next turn reads who won.
		_, err = s.db.ExecContext(ctx, `
			INSERT INTO devices (node, secret_hash) VALUES ($1, $2)
			ON CONFLICT DO NOTHING`, next, hash(secret))
		if err != nil {
			return 0, err
		}
	}
}

// nodeOf returns the node of a registered device.
func (s *store) nodeOf(ctx context.Context, secret string) (node uint64, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT node FROM devices WHERE secret_hash = $1`, hash(secret)).Scan(&node)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, refuse(http.StatusUnauthorized, "unknown-device", "This server has no record of this device.")
	}
	return node, err
}

// save keeps a note from the device that owns node. Saving it again changes
// nothing, and isNew is then false.
func (s *store) save(ctx context.Context, node uint64, n note) (isNew bool, err error) {
	parts, err := s.layout.Decompose(n.ID)
	if err != nil {
		return false, refuse(http.StatusBadRequest, "bad-id", "%v", err)
	}
	if parts.Node != node {
		return false, refuse(http.StatusForbidden, "not-your-node", "This ID is from node %d, and this device is node %d.", parts.Node, node)
	}
	result, err := s.db.ExecContext(ctx, `
		INSERT INTO notes (id, node, text) VALUES ($1, $2, $3)
		ON CONFLICT DO NOTHING`, n.ID, node, n.Text)
	if err != nil {
		return false, err
	}
	if inserted, err := result.RowsAffected(); err != nil || inserted == 1 {
		return err == nil, err
	}
	var kept string
	if err := s.db.QueryRowContext(ctx, `SELECT text FROM notes WHERE id = $1`, n.ID).Scan(&kept); err != nil {
		return false, err
	}
	if kept != n.Text {
		return false, refuse(http.StatusConflict, "conflict", "A different note already has this ID.")
	}
	return false, nil
}

// newest returns the latest notes of all devices. The key is the time, so this
// needs no other column or index.
func (s *store) newest(ctx context.Context, limit int) ([]note, error) {
	rows, err := s.db.QueryContext(ctx, `SELECT id, text FROM notes ORDER BY id DESC LIMIT $1`, limit)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	notes := []note{}
	for rows.Next() {
		var n note
		if err := rows.Scan(&n.ID, &n.Text); err != nil {
			return nil, err
		}
		notes = append(notes, n)
	}
	return notes, rows.Err()
}

// hash keeps a copy of the database from being a set of keys. The secret is
// random, so a fast hash is enough.
func hash(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}
