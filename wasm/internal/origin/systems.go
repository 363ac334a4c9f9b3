package origin

import "github.com/flakelab/flakelab/core"

// system is what is known of those who use a preset. Shares and habits are
// estimates that only order the layouts; they never rule one out.
type system struct {
	// since is a Unix time no later than its first ID, or 0 for its epoch.
	since int64
	// share is how often, relatively, a pasted ID is this system's.
	share  float64
	habits []habit
	// The first habit holds only for IDs above this one.
	habitFrom core.ID
	// unofficial layouts were worked out by outsiders.
	unofficial bool
}

// habit says that about this part of a system's IDs have a field in a range.
type habit struct {
	field     string
	low, high uint64
	part      float64
}

const (
	nov2010 = 1288834974 // Snowflake itself: no other system's IDs are older
	jan2014 = 1388534400
	sep2017 = 1504224000
	nov2022 = 1667260800
)

// Most ticks see few IDs on any one node, and most fleets are small.
var (
	quietTick  = habit{core.Sequence, 0, 15, 0.9}
	smallFleet = habit{"node", 0, 31, 0.6}
)

var systems = map[string]system{
	"twitter":   {share: 40, habitFrom: 6e17, habits: []habit{{"datacenter", 10, 13, 0.75}, {core.Sequence, 0, 511, 0.97}}},
	"unix":      {since: nov2010, share: 1, habits: []habit{quietTick, {"datacenter", 0, 1, 0.7}}},
	"bwmarrin":  {share: 2, habits: []habit{quietTick, smallFleet}},
	"discord":   {share: 40, habits: []habit{{"worker", 0, 3, 0.9}, {"process", 0, 1, 0.7}, {core.Sequence, 0, 255, 0.95}}},
	"instagram": {share: 8},
	"sonyflake": {share: 0.5, habits: []habit{{core.Sequence, 0, 3, 0.9}}},
	"mastodon":  {since: sep2017, share: 5},
	"tsid":      {share: 1},
	"bluesky":   {since: nov2022, share: 2, habits: []habit{{"clock", 0, 31, 0.8}}},
	"baidu":     {share: 0.3, habits: []habit{{"worker", 0, 4095, 0.9}}},
	"seata":     {share: 0.2},
	"tiktok":    {since: jan2014, share: 8, unofficial: true},
	"linkedin":  {since: jan2014, share: 4, unofficial: true},
	"js53":      {share: 0.1, habits: []habit{quietTick}},
	"toy":       {share: 0.1},
	"":          {share: 40}, // a custom layout, which the reader has a reason to ask about
}

// Unofficial reports whether a layout is reverse-engineered, not published by
// its owner.
func Unofficial(layout core.Layout) bool { return systems[layout.Name()].unofficial }
