package wire_test

import (
	"encoding/json"
	"math"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/flakelab/flakelab/core"
	"github.com/flakelab/flakelab/wasm/internal/wire"
)

func TestAppend(t *testing.T) {
	type Inner struct{ UnixMs int }
	type outer struct {
		Inner
		ID      core.ID
		IDs     []core.ID
		UTCTime time.Time
		Layout  *core.Layout
		hidden  int
	}
	for want, value := range map[string]any{
		`{"unixMs":1,"id":"2","ids":[],"utcTime":1.5,"layout":"twitter"}`: outer{Inner{1}, 2, nil, time.UnixMicro(1500), new(core.Twitter()), 3},
		`[9007199254740991,"9007199254740992","-9007199254740992"]`:       []any{uint64(1<<53 - 1), uint64(1 << 53), int64(-1 << 53)},
		`{"b":true,"a":0.25}`:   wire.Object{{Key: "b", Value: true}, {Key: "a", Value: 250 * time.Microsecond}},
		`{"a":1,"b":2}`:         map[string]int{"b": 2, "a": 1},
		`[null,null,null,null]`: []any{nil, (*int)(nil), math.NaN(), math.Inf(1)},
	} {
		if got := string(wire.Append(nil, value)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func FuzzStringsSurvive(f *testing.F) {
	f.Add("\"\\\n\x00\x1f</script>\u2028é")
	f.Fuzz(func(t *testing.T, text string) {
		var back string
		if err := json.Unmarshal(wire.Append(nil, text), &back); err != nil || utf8.ValidString(text) && back != text {
			t.Errorf("%q came back as %q, %v", text, back, err)
		}
	})
}
