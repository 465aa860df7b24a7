package module

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"

	"github.com/driftwatch/driftwatch/pkg/internal/hclx"
	"github.com/driftwatch/driftwatch/pkg/internal/textfile"
)

// fileNames lists a folder in lexical order, without its folders.
func fileNames(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// configurationFiles picks the files of a module, with the override files apart.
func configurationFiles(names []string) (primary, overrides []string) {
	for _, name := range names {
		native := strings.TrimSuffix(name, ".json")
		jsonSuffix := strings.TrimPrefix(name, native)
		extension := filepath.Ext(native)
		stem := strings.TrimSuffix(native, extension)

		isHidden := strings.HasPrefix(name, ".")
		isConfiguration := extension == ".tf" || extension == ".tofu"
		hasTofuTwin := extension == ".tf" && slices.Contains(names, stem+".tofu"+jsonSuffix) // OpenTofu reads only that
		if isHidden || !isConfiguration || hasTofuTwin {
			continue
		}
		if stem == "override" || strings.HasSuffix(stem, "_override") {
			overrides = append(overrides, name)
		} else {
			primary = append(primary, name)
		}
	}
	return primary, overrides
}

func readText(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // opening a pipe would block
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	text, err := textfile.Read(path, maxFileSize)
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), err
}

// readJSON decodes one of Terraform's own files, which may be absent.
func readJSON[T any](path string, into *T) error {
	text, err := readText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && json.Unmarshal(text, into) != nil {
		return fmt.Errorf("%s is not the JSON that terraform init writes", path)
	}
	return err
}

func parseFile(path string) (hcl.Body, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	name := filepath.ToSlash(path)
	var file *hcl.File
	var diags hcl.Diagnostics
	if strings.HasSuffix(name, ".json") {
		if err := hclx.CheckJSONNesting(text, name); err != nil {
			return nil, err
		}
		file, diags = hcljson.Parse(text, name)
	} else {
		if err := hclx.CheckNesting(text, name); err != nil {
			return nil, err
		}
		file, diags = hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	}
	if diags.HasErrors() {
		return nil, firstError(diags)
	}
	return file.Body, nil
}

// firstError leaves out the diagnostic's detail, which may quote a value.
func firstError(diags hcl.Diagnostics) error {
	for _, d := range diags {
		if d.Severity == hcl.DiagError {
			return hclx.Error(hcl.Diagnostics{{Severity: d.Severity, Summary: d.Summary, Subject: d.Subject}})
		}
	}
	return nil
}

// at puts a file and a line before a reason.
func at(where hcl.Range, reason string) string {
	return fmt.Sprintf("%s:%d: %s", where.Filename, where.Start.Line, reason)
}
