package nodes

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

func TestIdentify(t *testing.T) {
	const al2Name = "amazon-eks-node-1.32-v20250920"
	e := newEstate()
	resource.Images.Put(e.region, "ami-gone", nil, problem.ErrNotFound)
	resource.Images.Put(e.region, "ami-denied", nil, errDenied)
	resource.SourceImages.Put(e.region, "eu-west-1/ami-far", &resource.Image{Name: al2Name, OwnerAlias: "amazon"}, nil)

	for _, c := range []struct {
		image   resource.Image
		want    System
		wantErr string
	}{
		{
			image: resource.Image{ID: "ami-al2", Name: al2Name, Owner: "602401143452"},
			want:  System{OS: AL2, Kubernetes: "1.32", Official: true},
		},
		{
			image: resource.Image{ID: "ami-al2023", Name: "amazon-eks-node-al2023-x86_64-standard-1.33-v1", OwnerAlias: "amazon"},
			want:  System{OS: AL2023, Kubernetes: "1.33", Official: true},
		},
		{image: resource.Image{ID: "ami-golden", SourceID: "ami-al2"}, want: System{OS: AL2, Kubernetes: "1.32"}},
		{
			image: resource.Image{ID: "ami-copied", SourceID: "ami-far", SourceRegion: "eu-west-1"},
			want:  System{OS: AL2, Kubernetes: "1.32"},
		},
		{image: resource.Image{ID: "ami-built", Name: "amazon-eks-al2023-node-1.33-v1"}, want: System{OS: AL2023, Kubernetes: "1.33"}},
		{image: resource.Image{ID: "ami-plain", Name: "amzn2-ami-hvm", OwnerAlias: "amazon"}, want: System{OS: AL2}},
		{image: resource.Image{ID: "ami-windows", Platform: "windows"}, want: System{OS: Windows}},
		{image: resource.Image{ID: "ami-impostor", Name: al2Name, Owner: "111122223333"}, wantErr: ErrUnknownImage.Error()},
		{image: resource.Image{ID: "ami-loop", SourceID: "ami-loop"}, wantErr: ErrUnknownImage.Error()},
		{image: resource.Image{ID: "ami-orphan", SourceID: "ami-gone"}, wantErr: "its source ami-gone is gone"},
		{image: resource.Image{ID: "ami-hidden", SourceID: "ami-denied"}, wantErr: "denied"},
	} {
		e.addImage(c.image)
		got, err := Identify(e.reader(), c.image.ID)
		equal(t, c.image.ID, System{OS: got.OS, Kubernetes: got.Kubernetes, Official: got.Official}, c.want)
		if (err != nil) != (c.wantErr != "") || !strings.Contains(fmt.Sprint(err), c.wantErr) {
			t.Errorf("%s: got the error %v, want %q", c.image.ID, err, c.wantErr)
		}
	}
	for _, id := range []string{"ami-gone", "resolve:ssm:/none"} {
		if _, err := Identify(e.reader(), id); !errors.Is(err, ErrImageUnavailable) {
			t.Errorf("%s: got %v, want it unavailable", id, err)
		}
	}
}

func TestTheImageOfAManagedGroup(t *testing.T) {
	for _, c := range []struct {
		name                 string
		eksAnswer, ownAnswer error
		want                 string
		wantErr              error
	}{
		{name: "is the one in EKS's template", ownAnswer: errDenied, want: "ami-launched"},
		{name: "is the user's if that is deleted", eksAnswer: problem.ErrNotFound, want: "ami-own"},
		{name: "is on record if both are", eksAnswer: problem.ErrNotFound, ownAnswer: problem.ErrNotFound, want: "ami-recorded"},
		{name: "is only a guess if EKS's is denied", eksAnswer: errDenied, want: "ami-own", wantErr: errDenied},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := newEstate()
			e.setManaged(&resource.Nodegroup{
				Name:              "app",
				AMIType:           "CUSTOM",
				ReleaseVersion:    "ami-recorded",
				Template:          e.addTemplate("lt-own", "ami-own", ""),
				AutoScalingGroups: []string{"eks-app"},
			})
			e.setAutoScalingGroups(&resource.AutoScalingGroup{Name: "eks-app", Template: e.addTemplate("lt-eks", "ami-launched", "")})
			for key, answer := range map[string]error{"lt-eks/1": c.eksAnswer, "lt-own/1": c.ownAnswer} {
				if answer != nil {
					resource.TemplateVersions.Put(e.region, key, nil, answer)
				}
			}
			groups, _ := List[Launcher](e.reader(), e.cluster)
			if got, err := groups[0].ImageID(); got != c.want || !errors.Is(err, c.wantErr) {
				t.Errorf("got %s and %v, want %s and %v", got, err, c.want, c.wantErr)
			}
		})
	}
}
