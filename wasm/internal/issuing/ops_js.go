package issuing

import (
	"time"

	"github.com/flakelab/flakelab/wasm/internal/bridge"
	"github.com/flakelab/flakelab/wasm/internal/fault"
	"github.com/flakelab/flakelab/wasm/internal/ledger"
)

// issuers holds the open issuers by the handle that JavaScript knows. A handle
// is never used again, so a stale one cannot reach another's ranges.
var (
	issuers    = map[int32]*Issuer{}
	lastHandle int32
)

// Ops lists the operations for [bridge.Serve]. Drawing IDs is too frequent for
// the bridge, and has exports of its own.
func Ops() bridge.Ops {
	return bridge.Ops{
		"ids.configure": bridge.Func(Configure),
		"ids.node":      bridge.Func(ChooseNode),
		"ids.open":      bridge.Func(open),
		"ids.propose": withLedger(func(s *Issuer, used ledger.Ledger, r request) (any, error) {
			err := s.Propose(used, r.Now.UnixMicro(), r.Count)
			return used.Text(), err
		}),
		"ids.release": withLedger(func(s *Issuer, used ledger.Ledger, r request) (any, error) {
			s.Release(used, r.Now.UnixMicro())
			return used.Text(), nil
		}),
		"ids.periods": withLedger(func(s *Issuer, used ledger.Ledger, _ request) (any, error) { return s.Periods(used), nil }),
		"ids.status":  withIssuer(func(s *Issuer, r request) (any, error) { return s.Status(r.Now.UnixMicro()), nil }),
		"ids.commit":  withIssuer(func(s *Issuer, _ request) (any, error) { s.Commit(); return nil, nil }),
		"ids.forfeit": withIssuer(func(s *Issuer, _ request) (any, error) { s.Forfeit(); return nil, nil }),
		"ids.close":   withIssuer(func(_ *Issuer, r request) (any, error) { delete(issuers, r.Handle); return nil, nil }),
	}
}

type openRequest struct {
	Options
	Node     uint64
	Scatters bool
}

func open(r openRequest) (handle int32, err error) {
	settings, err := Configure(r.Options)
	if err != nil {
		return 0, err
	}
	issuer, err := NewIssuer(settings, r.Node, r.Scatters)
	if err != nil {
		return 0, err
	}
	lastHandle++
	issuers[lastHandle] = issuer
	return lastHandle, nil
}

// request is the argument of every operation on an open issuer.
type request struct {
	Handle int32
	Now    time.Time
	Count  uint64
	// Used is the stored ledger.
	Used []string
}

func withIssuer(f func(*Issuer, request) (any, error)) bridge.Op {
	return bridge.Func(func(r request) (any, error) {
		s := issuers[r.Handle]
		if s == nil {
			return nil, fault.New("closed", "These IDs are closed; call open() again.")
		}
		return f(s, r)
	})
}

func withLedger(f func(*Issuer, ledger.Ledger, request) (any, error)) bridge.Op {
	return withIssuer(func(s *Issuer, r request) (any, error) {
		used, ok := ledger.Parse(r.Used, s.end)
		if !ok || uint64(len(used)) != s.settings.Lanes {
			return nil, fault.New("storage-damaged", "The store's list of used ranges is damaged, and was left as it is. Use another store, with a new node.")
		}
		return f(s, used, r)
	})
}
