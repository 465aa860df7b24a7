package userdata

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const bootstrapScript = "/etc/eks/bootstrap.sh"

var (
	shells = []string{"sh", "bash", "dash", "zsh"}
	// wrappers run the command that follows their own options.
	wrappers = []string{"sudo", "exec", "env", "nohup", "command", "timeout", "nice", "source", "."}
	// inert commands may name the bootstrap script without running it.
	inert = []string{"sed", "awk", "cat", "cp", "mv", "rm", "ln", "ls", "chmod", "chown", "grep", "echo", "printf", "tee", "patch", "test", "[", "stat"}
	// delegates run code that is out of sight.
	delegates = regexp.MustCompile(`^(eval|kubeadm|kubelet|cfn-init|ansible.*|chef-.*|puppet|salt-call|python[\d.]*|perl|ruby|make)$`)
	// installed is where a path names an ordinary program, and not a script of the user's.
	installed = regexp.MustCompile(`^(/usr)?/s?bin/|^/opt/aws/bin/`)
	shebang   = regexp.MustCompile(`^#!.*`)
	shellName = regexp.MustCompile(`\b(ba|da|z|k)?sh\b`)
)

// script reads a shell script.
func (r *reader) script(text string) {
	defer r.leave()
	if !r.enter(text) {
		return
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if line := shebang.FindString(text); err != nil || line != "" && !shellName.MatchString(line) {
		r.facts.Opaque = true
		return
	}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.CallExpr:
			words := make([]string, len(node.Args))
			for i, arg := range node.Args {
				words[i] = literal(arg)
			}
			r.command(words)
		case *syntax.Assign:
			if node.Name != nil && node.Value != nil {
				r.setting(node.Name.Value, literal(node.Value))
			}
		case *syntax.Redirect:
			r.facts.RunsNodeadm = r.facts.RunsNodeadm || strings.Contains(literal(node.Word), "nodeadm")
			if node.Hdoc != nil {
				r.writtenFile(literal(node.Hdoc))
			}
		}
	}
}

// literal returns a word without its quotes, with each expansion replaced by variable.
func literal(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	return literalParts(word.Parts)
}

func literalParts(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(strings.ReplaceAll(part.Value, `\`, ""))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(literalParts(part.Parts))
		default:
			text.WriteString(variable)
		}
	}
	return text.String()
}

// setting takes what a variable tells the kubelet: eksctl passes taints and labels in variables of their own.
func (r *reader) setting(name, value string) {
	switch {
	case name == "NODE_TAINTS":
		addTaints(ensure(&r.facts.Script), value)
	case name == "NODE_LABELS":
		addLabels(ensure(&r.facts.Script), value)
	case kubeletFlag.MatchString(value):
		kubeletFlags(ensure(&r.facts.Script), value)
	}
}

// writtenFile reads a file that is put on the node, and that something out of sight may then run or source.
func (r *reader) writtenFile(text string) {
	r.facts.RunsNodeadm = r.facts.RunsNodeadm || strings.Contains(text, "nodeadm init")
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "#") {
			r.facts.Opaque = r.facts.Opaque || strings.Contains(line, bootstrapScript)
			name, value, _ := strings.Cut(strings.TrimPrefix(line, "export "), "=")
			r.setting(name, strings.Trim(value, `"'`))
		}
	}
}

func (r *reader) command(words []string) {
	wrapped := false
	for len(words) > 0 {
		name := path.Base(words[0])
		if slices.Contains(shells, name) {
			if i := slices.IndexFunc(words, func(w string) bool { return w == "-c" || w == "-lc" || w == "-ec" || w == "-xc" }); i > 0 && i+1 < len(words) {
				r.script(words[i+1])
				return
			}
		} else if !slices.Contains(wrappers, name) {
			break
		}
		wrapped = wrapped || slices.Contains(shells, name) || name == "source" || name == "."
		for words = words[1:]; len(words) > 0 && wrapperOption.MatchString(words[0]); {
			words = words[1:]
		}
	}
	if len(words) == 0 {
		r.facts.Opaque = r.facts.Opaque || wrapped // a shell that reads its standard input
		return
	}
	switch name, arguments := path.Base(words[0]), words[1:]; {
	case words[0] == bootstrapScript:
		r.bootstrap(arguments)
	case name == "nodeadm":
		r.facts.Opaque, r.facts.RunsNodeadm = true, true
	case slices.Contains(inert, name):
		// People pass kubelet arguments by editing the script, or a file that it reads.
		r.setting("", strings.Join(arguments, " "))
	case wrapped, delegates.MatchString(name), strings.Contains(words[0], variable), slices.Contains(arguments, bootstrapScript),
		strings.Contains(words[0], "/") && !installed.MatchString(words[0]),
		name == "systemctl" && slices.ContainsFunc(arguments, func(w string) bool { return strings.HasPrefix(w, "kubelet") || strings.HasPrefix(w, "nodeadm") }):
		r.facts.Opaque = true
	}
}

// wrapperOption is a flag, an assignment or a duration.
var wrapperOption = regexp.MustCompile(`^(-.*|\w+=.*|\d+[smh]?)$`)

// bootstrap reads the arguments of bootstrap.sh. Each of its flags takes a value, and the first other word is the cluster.
func (r *reader) bootstrap(arguments []string) {
	join := ensure(&r.facts.Script)
	var positional []string
	for i := 0; i < len(arguments); i++ {
		flag := arguments[i]
		if !strings.HasPrefix(flag, "-") {
			positional = append(positional, flag)
			continue
		}
		if i++; i == len(arguments) {
			break
		}
		switch flag {
		case "--b64-cluster-ca":
			join.Authorities = append(join.Authorities, Fingerprints(arguments[i])...)
		case "--kubelet-extra-args":
			kubeletFlags(join, arguments[i])
		}
	}
	name := ""
	if len(positional) > 0 {
		name = clusterName(positional[0])
	}
	if join.Starts && join.Cluster != name { // calls in different branches: which one runs cannot be told
		name = ""
	}
	join.Starts, join.Cluster = true, name
}
