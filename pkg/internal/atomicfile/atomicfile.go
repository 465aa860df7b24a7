// Package atomicfile replaces a file all at once, so that a crash leaves the old contents or the new.
package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// Write replaces path with what write writes. Only its owner can read a new file; an old one keeps its mode.
func Write(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() { // a rename would replace the device or pipe itself
		return errors.New(path + " is not a regular file")
	}
	temp, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if old != nil {
		_ = temp.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	if err := errors.Join(write(temp), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
