package core

import "time"

// Policy is a generator's answer to a clock that reads earlier than the tick
// of its last ID. None of them repeats an ID.
//
//	                 behind by up to the bound       further behind
//	Refuse()         error                           error
//	Wait(bound)      waits for the clock             error
//	Continue(bound)  issues from the last tick on    error
//
// The zero Policy is Refuse(). A negative bound counts as zero.
type Policy struct {
	bound     int64 // microseconds
	continues bool
}

// Refuse answers every rollback with a [RollbackError], as Twitter's service
// did. It costs availability until the clock has caught up.
func Refuse() Policy { return Policy{} }

// Wait holds calls back until the clock has caught up, if that takes no longer
// than bound. It costs latency.
func Wait(bound time.Duration) Policy { return Policy{bound: max(bound.Microseconds(), 0)} }

// Continue keeps counting in the last tick, and borrows the next when that one
// is full, as long as timestamps lead the clock by no more than bound. It costs
// accuracy.
func Continue(bound time.Duration) Policy {
	return Policy{bound: max(bound.Microseconds(), 0), continues: true}
}
