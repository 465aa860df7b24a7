package terraform

import (
	"encoding/json"
	"io"
)

// stream walks JSON without holding it. A null reads as an empty object or array.
// Each function that is given to one of its methods must consume exactly one value.
type stream struct{ *json.Decoder }

func newStream(r io.Reader) stream {
	decoder := json.NewDecoder(r)
	decoder.UseNumber()
	return stream{Decoder: decoder}
}

// ignored takes any value and keeps none of it.
type ignored struct{}

func (*ignored) UnmarshalJSON([]byte) error { return nil }

// enter consumes the opening of an object or array. It reports false for a null, and with an error.
func (s stream) enter(opening json.Delim) (bool, error) {
	token, err := s.Token()
	if err != nil || token == nil {
		return false, err
	}
	if token != opening {
		return false, errShape
	}
	return true, nil
}

// items calls read until the end of the object or array that has been entered.
func (s stream) items(read func() error) error {
	for s.More() {
		if err := read(); err != nil {
			return err
		}
	}
	_, err := s.Token()
	return err
}

func (s stream) array(readItem func() error) error {
	if entered, err := s.enter('['); !entered {
		return err
	}
	return s.items(readItem)
}

func (s stream) object(readValue func(key string) error) error {
	if entered, err := s.enter('{'); !entered {
		return err
	}
	return s.items(func() error {
		token, err := s.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		return readValue(key)
	})
}

// member reads one member of an object, and skips the others.
func (s stream) member(name string, readValue func() error) error {
	return s.object(func(key string) error {
		if key == name {
			return readValue()
		}
		return s.skip()
	})
}

// each returns a function that reads an array.
func (s stream) each(readItem func() error) func() error {
	return func() error { return s.array(readItem) }
}

// into returns a function that decodes a value into a pointer's target.
func (s stream) into(target any) func() error {
	return func() error { return s.Decode(target) }
}

// skip consumes a value token by token, so that a large one is never in memory.
func (s stream) skip() error {
	depth := 0
	for {
		token, err := s.Token()
		if err != nil {
			return err
		}
		switch token {
		case json.Delim('{'), json.Delim('['):
			depth++
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
		if depth == 0 {
			return nil
		}
	}
}
