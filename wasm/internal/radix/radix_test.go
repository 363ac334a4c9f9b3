package radix_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/flakelab/flakelab/wasm/internal/radix"
)

func TestEveryEncodingRoundTrips(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	numbers := []uint64{0, 1, 1 << 63, math.MaxUint64}
	for range 2000 {
		numbers = append(numbers, random.Uint64()>>random.IntN(64))
	}
	bases := map[*radix.Encoding]int{radix.Decimal: 10, radix.Hex: 16, radix.Binary: 2}
	for _, e := range radix.All {
		for _, n := range numbers {
			text := e.Format(n)
			if got, fits := e.Parse(text); got != n || !fits || e.Span(text) != len(text) {
				t.Fatalf("%s: %d became %q and then %d", e.Name, n, text, got)
			}
			if base, ok := bases[e]; ok && text != strconv.FormatUint(n, base) || e.Length > 0 && len(text) != e.Length {
				t.Fatalf("%s: %d became %q", e.Name, n, text)
			}
		}
	}
}

func TestAlphabets(t *testing.T) {
	for _, c := range []struct {
		encoding *radix.Encoding
		text     string
		want     uint64
	}{
		{radix.Crockford, "0z", 31},
		{radix.Crockford, "iLo", 1<<10 + 1<<5},
		{radix.TID, "3a", 32 + 6},
		{radix.Shortcode, "Ba0-_", 1<<24 + 26<<18 + 52<<12 + 62<<6 + 63},
		{radix.Shortcode, "BA" + "abcdefghijklmnopqrstuvwxyz01", 64},
		{radix.Base58, "2aA", 58*58 + 9*58 + 34},
		{radix.Hex, "fF", 255},
	} {
		if got, _ := c.encoding.Parse(c.text); got != c.want {
			t.Errorf("%s %q = %d, want %d", c.encoding.Name, c.text, got, c.want)
		}
	}
}

func TestOneMoreThanTheHighestDoesNotFit(t *testing.T) {
	for e, text := range map[*radix.Encoding]string{
		radix.Decimal: "18446744073709551616", radix.Hex: "10000000000000000",
		radix.Crockford: "G000000000000", radix.TID: "k222222222222", radix.Shortcode: "QAAAAAAAAAA",
	} {
		if _, fits := e.Parse(text); fits {
			t.Errorf("%s %q fits", e.Name, text)
		}
	}
}
