package indexing_test

import (
	"math"
	"reflect"
	"runtime"
	"testing"

	"github.com/flakelab/flakelab/wasm/internal/indexing"
	"github.com/flakelab/flakelab/wasm/internal/keys"
)

var (
	calm   = keys.Workload{Seed: 1, Writers: 1, Rate: 1000}
	busy   = keys.Workload{Seed: 1, Writers: 32, Rate: 200_000}
	skewed = keys.Workload{Seed: 1, Writers: 32, Rate: 10_000, SkewMs: 50}
)

func build(t *testing.T, builder *indexing.Builder, job indexing.Job) (report indexing.Report) {
	t.Helper()
	for report.Rows < job.Rows {
		var err error
		if report, err = builder.Grow(job, job.Rows); err != nil {
			t.Fatal(err)
		}
	}
	return report
}

// The figures are PostgreSQL 15's, from the SQL in docs/compare.md.
func TestMillionRows(t *testing.T) {
	var builder indexing.Builder
	for _, want := range []struct {
		kind                      keys.Kind
		percent, mib              float64
		leastTouched, mostTouched int
	}{
		{keys.Serial, 90, 21.4, 3, 5},
		{keys.Snowflake, 90, 21.4, 3, 5},
		{keys.UUIDv7, 90, 30.1, 4, 6},
		{keys.UUIDv4, 72, 37.5, 850, 1000},
	} {
		got := build(t, &builder, indexing.Job{Kind: want.kind, Workload: calm, Rows: 1_000_000})
		if math.Abs(100*got.Fill-want.percent) > 2 || math.Abs(float64(got.Bytes)/(1<<20)/want.mib-1) > 0.03 ||
			got.Touched < want.leastTouched || got.Touched > want.mostTouched {
			t.Errorf("got %+v, %d touched; want %+v", got.Stats, got.Touched, want)
		}
	}
}

func TestRoughOrderChangesFillButKeepsWritesTogether(t *testing.T) {
	var builder indexing.Builder
	for _, want := range []struct {
		kind        keys.Kind
		load        keys.Workload
		least, most float64
	}{
		{keys.Serial, skewed, 0.89, 0.91},
		{keys.Snowflake, skewed, 0.5, 0.65},
		{keys.UUIDv7, skewed, 0.5, 0.7},
		{keys.Snowflake, busy, 0.9, 0.97},
		{keys.UUIDv7, busy, 0.6, 0.75},
	} {
		got := build(t, &builder, indexing.Job{Kind: want.kind, Workload: want.load, Rows: 100_000})
		if got.Fill < want.least || got.Fill > want.most || got.Touched > 15 {
			t.Errorf("fill %.2f, %d touched; want %+v", got.Fill, got.Touched, want)
		}
	}
}

func TestReportDoesNotDependOnEarlierCalls(t *testing.T) {
	job := indexing.Job{Kind: keys.UUIDv4, Workload: busy, Rows: 30_000}
	var fresh, used indexing.Builder
	build(t, &used, indexing.Job{Kind: keys.Serial, Workload: calm, Rows: 50_000})
	for _, upTo := range []int{7, 9000, 12_345, 3} {
		if got, err := used.Grow(job, upTo); err != nil || got.Rows != upTo {
			t.Fatalf("Grow to %d: %d rows, %v", upTo, got.Rows, err)
		}
	}
	if got, want := build(t, &used, job), build(t, &fresh, job); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestOneCallDoesOneSlice(t *testing.T) {
	got, err := new(indexing.Builder).Grow(indexing.Job{Kind: keys.UUIDv4, Workload: calm, Rows: 1_000_000}, 1_000_000)
	if err != nil || got.Rows != 10_000 {
		t.Errorf("%d rows, %v", got.Rows, err)
	}
}

func TestLaterRunsReuseMemory(t *testing.T) {
	var builder indexing.Builder
	allocated := func(seed uint32) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		build(t, &builder, indexing.Job{Kind: keys.UUIDv4, Workload: keys.Workload{Seed: seed, Writers: 1, Rate: 1}, Rows: 200_000})
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if first, second := allocated(1), allocated(2); second > first/8 {
		t.Errorf("the first run allocated %d bytes and the second %d", first, second)
	}
}

func TestGrowRefusesBadJobs(t *testing.T) {
	for _, c := range []struct {
		job  indexing.Job
		upTo int
	}{
		{indexing.Job{}, 0},
		{indexing.Job{Kind: keys.Serial, Workload: calm, Rows: 1_000_001}, 1},
		{indexing.Job{Kind: keys.Serial, Workload: calm, Rows: 10}, 11},
		{indexing.Job{Kind: keys.Serial, Workload: calm, Rows: 10}, -1},
		{indexing.Job{Kind: "ulid", Workload: calm, Rows: 10}, 1},
		{indexing.Job{Kind: keys.Serial, Rows: 10}, 1},
	} {
		if _, err := new(indexing.Builder).Grow(c.job, c.upTo); err == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
}
