package shards_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/flakelab/flakelab/wasm/internal/shards"
)

func TestWhatEachSchemeCosts(t *testing.T) {
	for _, want := range []struct {
		scheme                     shards.Scheme
		history                    string
		collides, waits, isRefused bool
	}{
		{shards.Auto, "", true, false, false},
		{shards.Stepped, "iioi", false, false, false},
		{shards.Stepped, "iiiiiiig", true, false, false},
		{shards.Ticket, "igi", false, true, false},
		{shards.Ticket, "oio", false, true, true},
		{shards.Snowflake, "igoi", false, false, false},
	} {
		for seed := range uint32(50) {
			setup := shards.Setup{Scheme: want.scheme, Seed: seed, History: want.history}
			got, err := shards.Run(setup)
			if err != nil || got.Collisions > 0 != want.collides || got.RoundTrips > 0 != want.waits || got.Refused > 0 != want.isRefused {
				t.Fatalf("%+v: %+v, %v", setup, got, err)
			}
			if isOrdered := want.scheme == shards.Ticket || want.scheme == shards.Snowflake; isOrdered && got.Late > 0 {
				t.Errorf("%+v: %d rows are out of order", setup, got.Late)
			}
			if again, _ := shards.Run(setup); !reflect.DeepEqual(got, again) {
				t.Errorf("%+v does not replay", setup)
			}
			checkMerge(t, got)
		}
	}
}

func checkMerge(t *testing.T, result shards.Result) {
	t.Helper()
	rows := 0
	for i, group := range result.Merged {
		for _, row := range group {
			rows++
			if row.Key != group[0].Key || i > 0 && row.Key <= result.Merged[i-1][0].Key {
				t.Fatalf("%+v is misplaced in %+v", row, result.Merged)
			}
		}
	}
	if rows != len(result.Rows)-result.Refused || rows-len(result.Merged) != result.Collisions {
		t.Fatalf("%d rows merged, in %+v", rows, result)
	}
}

func TestSteppedKeysLoseTheOrderOfArrival(t *testing.T) {
	if got, _ := shards.Run(shards.Setup{Scheme: shards.Stepped, Seed: 1}); got.Late == 0 {
		t.Errorf("every row is in order: %+v", got.Rows)
	}
}

func TestBadSetupsAreRefused(t *testing.T) {
	for _, setup := range []shards.Setup{
		{Scheme: "lottery"},
		{Scheme: shards.Auto, History: "x"},
		{Scheme: shards.Auto, History: "gg"},
		{Scheme: shards.Auto, History: strings.Repeat("i", 13)},
	} {
		if _, err := shards.Run(setup); err == nil {
			t.Errorf("%+v was accepted", setup)
		}
	}
}
