package core

import (
	"syscall"
	"time"
)

// wallMicros reads the wall clock alone, through the vDSO. time.Now also reads
// the monotonic clock, which doubles the cost of an ID.
func wallMicros() int64 {
	var tv syscall.Timeval
	if syscall.Gettimeofday(&tv) != nil {
		return time.Now().UnixMicro()
	}
	return tv.Sec*1e6 + tv.Usec
}
