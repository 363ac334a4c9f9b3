package human_test

import (
	"testing"
	"time"

	"github.com/flakelab/flakelab/wasm/internal/human"
)

func TestWords(t *testing.T) {
	for _, c := range [][2]string{
		{human.Count(999), "999"},
		{human.Count(1<<64 - 1), "18,446,744,073,709,551,615"},
		{human.Plural(1, "tick"), "1 tick"},
		{human.Plural(4096, "tick"), "4,096 ticks"},
		{human.Span(1 << 40 / 1000), "34.8 years"},
		{human.Span(1 << 47 / 1000), "4,460 years"},
		{human.Span(3600), "1 hour"},
		{human.Duration(99_990 * time.Microsecond), "100 ms"},
		{human.Duration(time.Microsecond), "1 µs"},
		{human.UTC(time.UnixMilli(1586451091000)), "2020-04-09 16:51:31.000"},
		{human.UTC(time.UnixMicro(1586451091000001)), "2020-04-09 16:51:31.000001"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
