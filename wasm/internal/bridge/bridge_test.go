//go:build js && wasm

package bridge

import (
	"strings"
	"testing"
	"time"

	"github.com/hack-pad/safejs"

	"github.com/flakelab/flakelab/core"
	"github.com/flakelab/flakelab/wasm/internal/wire"
)

type sample struct {
	Count uint8
	ID    core.ID
	Text  *string
	Flag  bool
	At    *time.Time
	List  []int
	Names map[string]int
	Bytes []byte
	Any   *wire.Literal
}

var testOps = Ops{
	"echo":  Func(func(in sample) (sample, error) { return in, nil }),
	"panic": Func(func(struct{}) (int, error) { panic("oops") }),
}

// call runs an operation on the value of a JavaScript expression.
func call(t *testing.T, name, expression string) string {
	t.Helper()
	argument, err := safejs.Global().Call("eval", "("+expression+")")
	if err != nil {
		t.Fatal(err)
	}
	op, _ := safejs.ValueOf(name)
	return testOps.reply([]safejs.Value{op, argument})
}

func TestArgumentsArriveExactly(t *testing.T) {
	got := call(t, "echo", `{count: 255n, id: 18446744073709551615n, text: "é", flag: true, at: -0.5, list: [1, -2], names: {a: 1}, bytes: new Uint8Array([7]), any: 1e21}`)
	want := `{"value":{"count":255,"id":"18446744073709551615","text":"é","flag":true,"at":-0.5,"list":[1,-2],"names":{"a":1},"bytes":[7],"any":{"text":"1e+21","isString":false,"isNumber":true}}}`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestNothingIsCoerced(t *testing.T) {
	for expression, want := range map[string]string{
		`{count: 1.9}`:                    "whole number",
		`{count: NaN}`:                    "cannot be NaN",
		`{count: 256}`:                    "in range",
		`{count: -1n}`:                    "0 or more",
		`{count: "1"}`:                    "must be a number, not a string",
		`{id: 1248292468186988544}`:       "must be a string, not a number",
		`{text: 1n}`:                      "not a BigInt",
		`{flag: 1}`:                       "true or false",
		`{list: "abc"}`:                   "must be an array",
		`{list: new Array(2 ** 32 - 1)}`:  "too-long",
		`{bytes: new Uint16Array([256])}`: "must be a Uint8Array",
		`{text: "x".repeat(2 ** 27)}`:     "too-long",
		`{any: Symbol()}`:                 "not a symbol",
		`{get count() { throw null }}`:    "could not be read",
		`[]`:                              "not an array",
		`5n`:                              "not a BigInt",
		`new Proxy({}, {get() { throw new Proxy({}, {get() { throw 1 }}) }})`: "could not be read",
	} {
		if got := call(t, "echo", expression); !strings.HasPrefix(got, `{"error"`) || !strings.Contains(got, want) {
			t.Errorf("%s: %.200s, want %q", expression, got, want)
		}
	}
}

func TestFailuresBecomeErrors(t *testing.T) {
	for got, want := range map[string]string{
		call(t, "panic", "null"):   `"code":"internal"`,
		call(t, "missing", "null"): `no operation \"missing\"`,
		testOps.reply(nil):         `"code":"bad-argument"`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
