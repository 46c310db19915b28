package survey

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
)

func TestRunReportsInOrderUntilAnError(t *testing.T) {
	failure := errors.New("failure")
	var got []int
	err := Run(context.Background(), Count(1000),
		func(_ context.Context, i int) (int, error) {
			if i == 500 {
				return 0, failure
			}
			return i, nil
		},
		func(value int) { got = append(got, value) },
		func() string { return "" })
	if err != failure || len(got) < 400 || !slices.IsSorted(got) || slices.Contains(got, 500) {
		t.Errorf("got %v after %v", err, got)
	}
}

func TestRunTakesJobsOnlyAsItNeedsThem(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var taken atomic.Int64
	endless := func(yield func(int64) bool) {
		for yield(taken.Add(1)) {
		}
	}
	err := Run(ctx, endless,
		func(_ context.Context, job int64) (int64, error) { return job, nil },
		func(job int64) {
			if ahead := taken.Load() - job; ahead > window+2 {
				t.Errorf("%d jobs are held", ahead)
			}
			if job == 3*window {
				cancel()
			}
		},
		func() string { return "" })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestRate(t *testing.T) {
	for want, got := range map[string]string{
		"50.00% (95% interval 40.38% to 59.62%)": Rate(50, 0, 100),
		"0.00% (95% interval 0.00% to 3.70%)":    Rate(0, 0, 100),
		"0.00% (95% interval 0.00% to 59.62%)":   Rate(0, 50, 100),
		"0.00% (95% interval 0.00% to 100.00%)":  Rate(0, 0, 0),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
