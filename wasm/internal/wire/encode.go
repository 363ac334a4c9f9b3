package wire

import (
	"encoding"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Append adds value's JSON to b. It panics on a type that has no JSON form.
func Append(b []byte, value any) []byte { return appendValue(b, reflect.ValueOf(value)) }

func appendValue(b []byte, v reflect.Value) []byte {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() {
		return append(b, "null"...)
	}
	if v.Type().NumMethod() > 0 || v.Type() == reflect.TypeFor[Object]() {
		if b, ok := appendSpecial(b, v.Interface()); ok {
			return b
		}
	}
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return strconv.AppendBool(b, v.Bool())
	case kind == reflect.String:
		return appendString(b, v.String())
	case v.CanInt():
		if n := v.Int(); n < -MaxSafeInteger || n > MaxSafeInteger {
			return appendString(b, strconv.FormatInt(n, 10))
		}
		return strconv.AppendInt(b, v.Int(), 10)
	case v.CanUint():
		if v.Uint() > MaxSafeInteger {
			return appendString(b, strconv.FormatUint(v.Uint(), 10))
		}
		return strconv.AppendUint(b, v.Uint(), 10)
	case v.CanFloat():
		return appendFloat(b, v.Float())
	case kind == reflect.Slice || kind == reflect.Array:
		b = append(b, '[')
		for i := range v.Len() {
			b = appendValue(separate(b, i), v.Index(i))
		}
		return append(b, ']')
	case kind == reflect.Struct:
		b = append(b, '{')
		for i, property := range Properties(v.Type()) {
			b = appendValue(appendKey(b, i, property.Key), v.FieldByIndex(property.Index))
		}
		return append(b, '}')
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		var object Object
		for entries := v.MapRange(); entries.Next(); {
			object = append(object, Entry{entries.Key().String(), entries.Value().Interface()})
		}
		slices.SortFunc(object, func(a, b Entry) int { return strings.Compare(a.Key, b.Key) })
		return Append(b, object)
	}
	panic("wire: no JavaScript form for " + v.Type().String())
}

func appendSpecial(b []byte, value any) ([]byte, bool) {
	switch value := value.(type) {
	case Object:
		b = append(b, '{')
		for i, entry := range value {
			b = Append(appendKey(b, i, entry.Key), entry.Value)
		}
		return append(b, '}'), true
	case time.Time:
		return appendFloat(b, float64(value.UnixMilli())+float64(value.Nanosecond()%1e6)/1e6), true
	case time.Duration:
		return appendFloat(b, float64(value)/1e6), true
	case encoding.TextMarshaler:
		text, err := value.MarshalText()
		if err != nil {
			panic(err)
		}
		return appendString(b, string(text)), true
	}
	return b, false
}

func separate(b []byte, index int) []byte {
	if index > 0 {
		return append(b, ',')
	}
	return b
}

func appendKey(b []byte, index int, key string) []byte {
	return append(appendString(separate(b, index), key), ':')
}

func appendFloat(b []byte, f float64) []byte {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return append(b, "null"...)
	}
	return strconv.AppendFloat(b, f, 'g', -1, 64)
}

// appendString leaves invalid UTF-8 to JavaScript, which reads it as U+FFFD.
func appendString(b []byte, s string) []byte {
	const hex = "0123456789abcdef"
	b = append(b, '"')
	for i := range len(s) {
		switch c := s[i]; {
		case c == '"' || c == '\\':
			b = append(b, '\\', c)
		case c < ' ':
			b = append(b, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		default:
			b = append(b, c)
		}
	}
	return append(b, '"')
}
