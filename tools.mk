# Programs that linting and the real-component tests need. Each is installed from conda-forge into .tools/NAME.

SPEC_golangci-lint := golangci-lint=2.12.2
SPEC_cfn-lint      := cfn-lint=1.47.1
SPEC_kubernetes    := kubernetes-server=1.34.3 etcd

REAL_TOOLS := kubernetes

.tools/%/.done:
	@command -v micromamba >/dev/null || { echo "This target needs micromamba: see https://mamba.readthedocs.io" >&2; exit 1; }
	rm -rf .tools/$*
	micromamba create -q -y -p $(abspath .tools/$*) --override-channels -c conda-forge $(SPEC_$*)
	touch $@
