//go:build !(linux && amd64)

package core

import "time"

func wallMicros() int64 { return time.Now().UnixMicro() }
