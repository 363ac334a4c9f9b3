package site

import (
	"bytes"
	"testing"
)

const wasmHeader = "\x00asm\x01\x00\x00\x00"

func TestMergeSegments(t *testing.T) {
	const custom = "\x00\x02\x01x"
	split := wasmHeader + custom + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab" + custom
	want := wasmHeader + custom + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c" + custom
	if got := mergeSegments([]byte(split)); string(got) != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestUnknownFormsAreLeftAlone(t *testing.T) {
	for name, module := range map[string]string{
		"empty":           "",
		"cut short":       wasmHeader + "\x0b\x09\x01",
		"passive segment": wasmHeader + "\x0b\x04\x01\x01\x01a",
		"counted":         wasmHeader + "\x0c\x01\x01" + "\x0b\x07\x01\x00\x41\x01\x0b\x01a",
	} {
		if got := mergeSegments([]byte(module)); !bytes.Equal(got, []byte(module)) {
			t.Errorf("%s: changed to %q", name, got)
		}
	}
}
