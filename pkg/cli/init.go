package cli

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftwatch/driftwatch/pkg/internal/config"
)

//go:embed starter.hcl
var starter string

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [FILE]",
		Short: "Write a starter configuration file (default " + config.DefaultFile + ")",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path := cmp.Or(strings.Join(args, ""), config.DefaultFile)
			file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644) // it holds no secret, and is meant to be committed
			if errors.Is(err, fs.ErrExist) {
				return fmt.Errorf("%s already exists, and was left as it is: name another file", path)
			}
			if err != nil {
				return err
			}
			_, err = file.WriteString(starter)
			if err = errors.Join(err, file.Close()); err != nil {
				return errors.Join(err, os.Remove(path)) // half a file would block the next try
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote %s. Edit it, then check it with `driftwatch config check` and `driftwatch doctor`.\n", path)
			return err
		},
	}
}
