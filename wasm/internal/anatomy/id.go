package anatomy

import (
	"fmt"
	"strconv"
	"time"

	"github.com/flakelab/flakelab/core"
	"github.com/flakelab/flakelab/wasm/internal/human"
)

// ID is an ID cut into the fields of a layout.
type ID struct {
	ID     core.ID
	Time   time.Time
	UTC    string
	Fields []Part
}

// Part is a field with its content.
type Part struct {
	Field
	Value  string // decimal
	Binary string // one character a bit
}

// Dissect cuts id up, whether or not its sign bit is set.
func Dissect(layout core.Layout, id core.ID) ID {
	dissected := ID{ID: id, Time: layout.Time(id), UTC: human.UTC(layout.Time(id))}
	fields := Describe(layout).Fields
	for i, slot := range Slots(layout) {
		value := slot.Get(id)
		dissected.Fields = append(dissected.Fields, Part{fields[i], strconv.FormatUint(value, 10), fmt.Sprintf("%0*b", slot.Bits, value)})
	}
	return dissected
}
