package problem

import (
	"errors"
	"slices"
	"testing"
)

func TestSplitKeepsEachErrorWithItsResource(t *testing.T) {
	a, b, c := errors.New("a"), errors.New("b"), errors.New("c")
	got := Split(errors.Join(a, On("cluster", errors.Join(b, On("add-on", c), nil))))
	want := []Part{{Err: a}, {Resource: "cluster", Err: b}, {Resource: "add-on", Err: c}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if On("cluster", nil) != nil || Split(nil) != nil {
		t.Error("nothing became something")
	}
}

func TestAFailureSurvivesBeingJoinedWithNotFound(t *testing.T) {
	denied := Undecided("denied")
	got := Split(On("outer", UnlessNotFound(errors.Join(ErrNotFound, denied, On("inner", denied)))))
	want := []Part{{Resource: "outer", Err: denied}, {Resource: "inner", Err: denied}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if err := UnlessNotFound(errors.Join(ErrNotFound, On("a", ErrNotFound))); err != nil {
		t.Errorf("got %v, want nil", err)
	}
}
