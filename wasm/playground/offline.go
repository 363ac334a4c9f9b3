//go:build js && wasm

package main

import (
	"math/bits"
	"slices"

	"github.com/flakelab/flakelab/core"
	"github.com/flakelab/flakelab/wasm/internal/anatomy"
	"github.com/flakelab/flakelab/wasm/internal/bridge"
	"github.com/flakelab/flakelab/wasm/internal/fault"
	"github.com/flakelab/flakelab/wasm/internal/issuing"
	"github.com/flakelab/flakelab/wasm/internal/odds"
)

// offlineOps include the client's own, so that the view can call open() on this
// binary.
func offlineOps() bridge.Ops {
	ops := issuing.Ops()
	ops["offline.odds"] = bridge.Func(oddsAsTyped)
	ops["offline.dissect"] = bridge.Func(dissectLanes)
	return ops
}

// oddsAnswer has the odds, or what is wrong with each field.
type oddsAnswer struct {
	Odds          *odds.Odds
	Devices, Bits *fault.Error
}

func oddsAsTyped(in struct{ Devices, Bits string }) (oddsAnswer, error) {
	devices, badDevices := odds.ParseDevices(in.Devices)
	nodeBits, badBits := odds.ParseBits(in.Bits)
	if badDevices != nil || badBits != nil {
		return oddsAnswer{Devices: fault.From(badDevices), Bits: fault.From(badBits)}, nil
	}
	answer := odds.Of(devices, nodeBits)
	return oddsAnswer{Odds: &answer}, nil
}

// dissectLanes shows the top of the sequence as the field that it is to the
// client: the lane.
func dissectLanes(in struct {
	ID     core.ID
	Layout core.Layout
	Lanes  uint64
},
) (anatomy.ID, error) {
	spec, laneBits := in.Layout.Spec(), bits.TrailingZeros64(in.Lanes)
	var fields []core.Field
	for _, field := range spec.Fields {
		if field.Name == core.Sequence {
			fields = append(fields, core.Field{Name: "lane", Bits: laneBits})
			field.Bits -= laneBits
		}
		fields = append(fields, field)
	}
	spec.Fields = fields
	split, err := core.NewLayout(spec)
	if err != nil {
		return anatomy.ID{}, err
	}
	id := anatomy.Dissect(split, in.ID)
	if lane := slices.IndexFunc(id.Fields, func(p anatomy.Part) bool { return p.Name == "lane" }); lane >= 0 {
		id.Fields[lane].Tone, id.Fields[lane+1].Name = core.Sequence, "count"
	}
	return id, nil
}
