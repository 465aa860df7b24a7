package kube

import (
	"bytes"
	"context"
	"encoding/json"
	"net/url"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/driftwatch/driftwatch/pkg/internal/addonconfig"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
	"github.com/driftwatch/driftwatch/pkg/internal/taint"
)

type metadata struct {
	Name   string
	Labels labels.Set
}

type node struct {
	Metadata metadata
	Spec     struct {
		Taints        []taint.Taint
		Unschedulable bool
	}
}

// workload leaves out the containers, whose environment may hold secrets.
type workload struct {
	Metadata metadata
	Spec     struct {
		Selector *metav1.LabelSelector
		Template struct{ Spec podSpec }
	}
}

type podSpec struct {
	scheduling  addonconfig.Document
	hostNetwork bool
}

// UnmarshalJSON keeps only what decides where a pod may run.
func (s *podSpec) UnmarshalJSON(data []byte) error {
	var spec addonconfig.Document
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&spec); err != nil {
		return err
	}
	s.hostNetwork, _ = spec["hostNetwork"].(bool)
	s.scheduling = addonconfig.Document{}
	for _, key := range []string{"tolerations", "nodeSelector", "affinity"} {
		if spec[key] != nil {
			s.scheduling[key] = spec[key]
		}
	}
	return nil
}

type pod struct {
	Metadata metadata
	Status   struct {
		Conditions []struct{ Type, Status, Message string }
	}
}

// Nodes lists the cluster's nodes.
func (c *Client) Nodes(ctx context.Context) ([]resource.KubeNode, error) {
	ctx, cancel := context.WithTimeout(ctx, methodTimeout)
	defer cancel()
	var nodes []resource.KubeNode
	err := list(ctx, c, "Node", "api/v1/nodes", "", func(n node) {
		nodes = append(nodes, resource.KubeNode{Name: n.Metadata.Name, Labels: n.Metadata.Labels, Taints: n.Spec.Taints, Cordoned: n.Spec.Unschedulable})
	})
	if err != nil {
		return nil, err
	}
	return nodes, nil
}

// Workloads lists a namespace's Deployments and DaemonSets, with what the scheduler says of their pending pods.
func (c *Client) Workloads(ctx context.Context, namespace string) ([]resource.KubeWorkload, error) {
	ctx, cancel := context.WithTimeout(ctx, methodTimeout)
	defer cancel()
	in := "/v1/namespaces/" + url.PathEscape(namespace) + "/"
	var workloads []resource.KubeWorkload
	var selectors []labels.Selector
	add := func(daemonSet bool) func(workload) {
		return func(w workload) {
			spec := w.Spec.Template.Spec
			workloads = append(workloads, resource.KubeWorkload{Name: w.Metadata.Name, DaemonSet: daemonSet, Scheduling: spec.scheduling})
			selector, err := metav1.LabelSelectorAsSelector(w.Spec.Selector)
			if err != nil {
				selector = labels.Nothing() // an invalid one owns no pod
			}
			selectors = append(selectors, selector)
		}
	}
	if err := list(ctx, c, "Deployment", "apis/apps"+in+"deployments", "", add(false)); err != nil {
		return nil, err
	}
	if err := list(ctx, c, "DaemonSet", "apis/apps"+in+"daemonsets", "", add(true)); err != nil {
		return nil, err
	}
	err := list(ctx, c, "Pod", "api"+in+"pods", "status.phase=Pending", func(p pod) {
		message := p.unscheduled()
		for i, selector := range selectors {
			if message == "" || !selector.Matches(p.Metadata.Labels) {
				continue
			}
			if at, known := slices.BinarySearch(workloads[i].Unscheduled, message); !known {
				workloads[i].Unscheduled = slices.Insert(workloads[i].Unscheduled, at, message)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return workloads, nil
}

// unscheduled is the scheduler's reason for not placing the pod, or "".
func (p pod) unscheduled() string {
	for _, c := range p.Status.Conditions {
		if c.Type == "PodScheduled" && c.Status == "False" {
			return c.Message
		}
	}
	return ""
}
