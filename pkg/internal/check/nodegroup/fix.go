package nodegroup

import (
	"fmt"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/check/snippet"
	"github.com/driftwatch/driftwatch/pkg/internal/nodes"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// owner is the CloudFormation resource that tags name. It is zero where there is none.
type owner struct{ stack, resource string }

func ownerIn(tags map[string]string) owner {
	return owner{tags["aws:cloudformation:stack-name"], tags["aws:cloudformation:logical-id"]}
}

func templateOwner(g nodes.Group) (owner, error) {
	if g.Template == nil {
		return owner{}, nil
	}
	tags, err := resource.TemplateTags.Get(g.Region, g.Template.ID)
	return ownerIn(tags), problem.UnlessNotFound(err)
}

// change is the sentence that sends the user to the stack.
func (o owner) change(what, property string) string {
	if o.resource != "" {
		property += " of " + o.resource
	}
	return fmt.Sprintf("CloudFormation stack %s owns the %s: change %s there, since a CLI update would drift it.", o.stack, what, property)
}

// updateGroup is the fix for a change to the group itself: the command, or the stack's property if a stack owns it.
func updateGroup(g nodes.Group, advice, property, command string) finding.Fix {
	if o := ownerIn(g.Tags()); o.stack != "" {
		return finding.Fix{Summary: advice + " " + o.change("group", property)}
	}
	return finding.Fix{Summary: advice, CLI: command}
}

func updateCommand(g nodes.Group, options ...string) string {
	words := []string{"eks", "update-nodegroup-version", "--cluster-name", g.Cluster.Name, "--nodegroup-name", g.Name}
	return snippet.AWS(g.Region.Name, append(words, options...)...)
}

// moveTo is the fix that puts a group on another version of its template.
func moveTo(g nodes.Group, target *resource.TemplateVersion) (finding.Fix, error) {
	advice := fmt.Sprintf("Update the group to version %d of the template.", target.Number)
	property, command := "LaunchTemplate.Version", ""
	switch {
	case g.Managed != nil:
		command = updateCommand(g, "--launch-template", fmt.Sprintf("id=%s,version=%d", target.ID, target.Number))
	case g.Self.Mixed: // --launch-template would drop the policy
		property = "MixedInstancesPolicy.LaunchTemplate.LaunchTemplateSpecification.Version"
		advice += " Set it in the mixed instances policy, then drain and replace the nodes."
	default:
		advice += " Then drain and replace the nodes."
		command = snippet.AWS(g.Region.Name, "autoscaling", "update-auto-scaling-group", "--auto-scaling-group-name", g.Name,
			"--launch-template", fmt.Sprintf("LaunchTemplateId=%s,Version=%d", target.ID, target.Number))
	}
	fix := updateGroup(g, advice, property, command)
	o, err := templateOwner(g)
	if o.stack != "" && ownerIn(g.Tags()).stack == "" { // CloudFormation does not tag every group that it makes
		fix = finding.Fix{Summary: advice + " " + owner{stack: o.stack}.change("template", "the group's "+property)}
	}
	return fix, err
}

// editTemplate is the fix for a change to one field of what the group launches from. advice is a sentence.
func editTemplate(g nodes.Group, advice, field string) (finding.Fix, error) {
	if g.Template == nil {
		return updateGroup(g, advice+" A launch configuration cannot be edited, so move the group to a launch template.", "LaunchTemplate", ""), nil
	}
	fix := finding.Fix{Summary: advice + " Do it in a new version of launch template " + templateName(g.Template) + ", then update the group to that version."}
	o, err := templateOwner(g)
	if o.stack != "" {
		fix.Summary += " " + o.change("template", "LaunchTemplateData."+field)
	} else if o = ownerIn(g.Tags()); o.stack != "" {
		fix.Summary += " " + o.change("group", "LaunchTemplate.Version")
	}
	return fix, err
}

// newImage is the fix that puts a group on the current image of its own operating system and Kubernetes version.
func newImage(g nodes.Group) (finding.Fix, error) {
	if !g.Merged() {
		return editTemplate(g, "Set the image to a current one.", "ImageId")
	}
	if nodes.OSOfType(g.Managed.AMIType) == nodes.AL2 {
		return replaceGroup(g)
	}
	// With no version given, EKS would also move the group to the cluster's.
	return updateGroup(g, "Update the group to the current release for Kubernetes "+g.Managed.Version+".", "ReleaseVersion",
		updateCommand(g, "--kubernetes-version", g.Managed.Version)), nil
}

func templateName(ref *resource.TemplateRef) string {
	if ref.Name == "" {
		return ref.ID
	}
	return ref.Name
}
