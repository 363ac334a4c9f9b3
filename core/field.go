package core

// The two field names that have a meaning. Every other field is part of the
// node.
const (
	Timestamp = "timestamp"
	Sequence  = "sequence"
)

// Field is a named run of bits.
type Field struct {
	Name string
	Bits int
}

// Max returns the largest value that the field holds.
func (f Field) Max() uint64 { return 1<<f.Bits - 1 }

// Slot is a field at its place in a layout.
type Slot struct {
	Field
	// Shift is the number of bits below the field.
	Shift int
}

// Get returns the field's value in id.
func (s Slot) Get(id ID) uint64 { return uint64(id) >> s.Shift & s.Max() }

// Set returns id with the field replaced. A value that would spill into the
// neighbouring field is an error.
func (s Slot) Set(id ID, value uint64) (ID, error) {
	if err := s.check(value); err != nil {
		return 0, err
	}
	return id&^s.place(s.Max()) | s.place(value), nil
}

func (s Slot) place(value uint64) ID { return ID(value << s.Shift) }

func (f Field) isNode() bool { return f.Name != Timestamp && f.Name != Sequence }

func (f Field) check(value uint64) error {
	if value > f.Max() {
		return errorf(ErrRange, "%s %d does not fit %d bits (0 to %d)", f.Name, value, f.Bits, f.Max())
	}
	return nil
}
