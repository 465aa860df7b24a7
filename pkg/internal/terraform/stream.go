package terraform

import (
	"encoding/json"
	"io"
)

// stream walks JSON without holding it. A null reads as an empty object or array.
type stream struct{ *json.Decoder }

func newStream(r io.Reader) stream {
	decoder := json.NewDecoder(r)
	decoder.UseNumber()
	return stream{decoder}
}

// ignored takes any value and keeps none of it.
type ignored struct{}

func (*ignored) UnmarshalJSON([]byte) error { return nil }

func (s stream) enter(opening json.Delim) (bool, error) {
	token, err := s.Token()
	if err == nil && token != nil && token != opening {
		err = errShape
	}
	return err == nil && token != nil, err
}

// items calls read until the end of the object or array that is open.
func (s stream) items(read func() error) error {
	for s.More() {
		if err := read(); err != nil {
			return err
		}
	}
	_, err := s.Token()
	return err
}

func (s stream) members(read func(key string) error) error {
	return s.items(func() error {
		token, err := s.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		return read(key)
	})
}

func (s stream) array(read func() error) error {
	if entered, err := s.enter('['); !entered {
		return err
	}
	return s.items(read)
}

func (s stream) object(read func(key string) error) error {
	if entered, err := s.enter('{'); !entered {
		return err
	}
	return s.members(read)
}

// member reads one member of an object, and skips the others.
func (s stream) member(name string, read func() error) error {
	return s.object(func(key string) error {
		if key == name {
			return read()
		}
		return s.skip()
	})
}

func (s stream) skip() error {
	for depth := 0; ; {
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
