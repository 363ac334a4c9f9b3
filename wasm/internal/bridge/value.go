//go:build js && wasm

package bridge

import (
	"github.com/hack-pad/safejs"

	"github.com/flakelab/flakelab/wasm/internal/fault"
)

// Sizes are checked before anything is copied: running out of memory is the one
// failure that Go cannot recover from.
const (
	maxBytes = 64 << 20
	maxItems = 1 << 20
)

var (
	jsObject      = safejs.MustGetGlobal("Object")
	jsArray       = safejs.MustGetGlobal("Array")
	jsArrayBuffer = safejs.MustGetGlobal("ArrayBuffer")
	jsReflect     = safejs.MustGetGlobal("Reflect")
	jsString      = safejs.MustGetGlobal("String")
	jsUint8Array  = safejs.MustGetGlobal("Uint8Array")
)

// objectTag is Object.prototype.toString.
var objectTag = func() safejs.Value {
	prototype, _ := jsObject.Get("prototype")
	toString, _ := prototype.Get("toString")
	return toString
}()

const typeBigInt safejs.Type = -1

// typeOf is Value.Type, which panics on a BigInt.
func typeOf(value safejs.Value) (t safejs.Type) {
	defer func() {
		if recover() != nil {
			t = typeBigInt
		}
	}()
	return value.Type()
}

// property reads through Reflect.get. Value.Get lets a getter's exception
// unwind Go's stack, which leaves the runtime corrupt; a call catches it.
func property(object safejs.Value, key any, name string) (safejs.Value, error) {
	value, err := jsReflect.Call("get", object, key)
	if err != nil {
		return value, unreadable(name)
	}
	return value, nil
}

func lengthOf(object safejs.Value, limit int, name string) (int, error) {
	value, err := property(object, "length", name)
	if err != nil {
		return 0, err
	}
	length, err := value.Float()
	if err != nil || !(length >= 0) {
		return 0, unreadable(name)
	}
	if length > float64(limit) {
		return 0, fault.New(fault.TooLong, "%s has a length of %.0f; the limit is %d.", name, length, limit)
	}
	return int(length), nil
}

// textOf is JavaScript's String() for a string, a number or a BigInt.
func textOf(value safejs.Value, name string) (string, error) {
	text, err := jsString.Invoke(value)
	if err != nil {
		return "", unreadable(name)
	}
	boxed, err := jsObject.Invoke(text)
	if err != nil {
		return "", unreadable(name)
	}
	if _, err := lengthOf(boxed, maxBytes, name); err != nil {
		return "", err
	}
	return text.String()
}

// holds reports whether a predicate such as Array.isArray returns true.
func holds(owner safejs.Value, predicate string, value safejs.Value) bool {
	result, err := owner.Call(predicate, value)
	truth, _ := result.Truthy()
	return err == nil && truth
}

// unreadable does not quote the exception, whose message could throw in turn.
func unreadable(name string) error {
	return fault.New(fault.BadArgument, "%s could not be read; pass plain data.", name)
}

func mismatch(name, want string, got safejs.Value) error {
	kind := "a BigInt"
	switch t := typeOf(got); {
	case holds(jsArray, "isArray", got):
		kind = "an array"
	case t == safejs.TypeObject:
		kind = "an object"
	case t == safejs.TypeNull:
		kind = "null"
	case t != typeBigInt:
		kind = "a " + t.String()
	}
	return fault.New(fault.BadArgument, "%s must be %s, not %s.", name, want, kind)
}
