package collect

import (
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/acm"
	"github.com/aws/aws-sdk-go-v2/service/acm/types"
	"golang.org/x/sync/errgroup"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/resource"
)

// certificates lists every kind. By default ACM hides most key types, ACME certificates and the N2 hierarchies;
// and asking for a hierarchy hides the standard one, so it takes two listings.
func (c *Region) certificates(ctx context.Context, _ string) ([]resource.Certificate, error) {
	var standard, n2 []resource.Certificate
	var both errgroup.Group
	both.Go(func() (err error) {
		standard, err = c.listCertificates(ctx, nil)
		return err
	})
	both.Go(func() (err error) {
		n2, err = c.listCertificates(ctx, types.RootHierarchyType("").Values())
		return err
	})
	if err := both.Wait(); err != nil {
		return nil, err
	}
	// Where the hierarchy filter is not known it is ignored, and both listings are the same.
	all := append(standard, n2...) //nolint:gocritic // standard is not used again
	slices.SortFunc(all, func(a, b resource.Certificate) int { return strings.Compare(a.ARN, b.ARN) })
	return slices.CompactFunc(all, func(a, b resource.Certificate) bool { return a.ARN == b.ARN }), nil
}

func (c *Region) listCertificates(ctx context.Context, hierarchies []types.RootHierarchyType) ([]resource.Certificate, error) {
	return awsx.All(ctx, acm.NewListCertificatesPaginator(c.acm(), &acm.ListCertificatesInput{
		Includes:                  &types.Filters{KeyTypes: types.KeyAlgorithm("").Values()},
		CertificateKeyPairOrigins: types.CertificateKeyPairOrigin("").Values(),
		RootHierarchyTypes:        hierarchies,
		MaxItems:                  aws.Int32(1000),
	}), func(page *acm.ListCertificatesOutput) []resource.Certificate {
		return awsx.Map(page.CertificateSummaryList, listedCertificate)
	})
}

func listedCertificate(in types.CertificateSummary) resource.Certificate {
	return resource.Certificate{
		ARN: aws.ToString(in.CertificateArn), Domain: aws.ToString(in.DomainName),
		Names: in.SubjectAlternativeNameSummaries, MoreNames: aws.ToBool(in.HasAdditionalSubjectAlternativeNames),
		Status: string(in.Status), Type: string(in.Type), Origin: string(in.CertificateKeyPairOrigin),
		KeyAlgorithm: keyAlgorithm(in.KeyAlgorithm),
		InUse:        aws.ToBool(in.InUse), Exported: aws.ToBool(in.Exported),
		Renewable: in.RenewalEligibility == types.RenewalEligibilityEligible,
		NotBefore: aws.ToTime(in.NotBefore).UTC(), NotAfter: aws.ToTime(in.NotAfter).UTC(),
	}
}

// keyAlgorithm evens out ACM's two spellings, RSA-2048 and RSA_2048.
func keyAlgorithm(algorithm types.KeyAlgorithm) string {
	return strings.ReplaceAll(string(algorithm), "-", "_")
}

func (c *Region) certificateDetail(ctx context.Context, arn string) (*resource.CertificateDetail, error) {
	out, err := c.acm().DescribeCertificate(ctx, &acm.DescribeCertificateInput{CertificateArn: &arn})
	if err != nil {
		return nil, orNotFound(err)
	}
	in := value(out.Certificate)
	renewal := value(in.RenewalSummary)
	detail := &resource.CertificateDetail{
		Certificate: listedCertificate(types.CertificateSummary{
			CertificateArn: &arn, DomainName: in.DomainName, SubjectAlternativeNameSummaries: in.SubjectAlternativeNames,
			Status: in.Status, Type: in.Type, KeyAlgorithm: in.KeyAlgorithm, InUse: aws.Bool(len(in.InUseBy) > 0),
			RenewalEligibility: in.RenewalEligibility, NotBefore: in.NotBefore, NotAfter: in.NotAfter,
		}),
		InUseBy: in.InUseBy, AuthorityARN: aws.ToString(in.CertificateAuthorityArn),
		Transparency:  string(value(in.Options).CertificateTransparencyLoggingPreference), //nolint:staticcheck // deprecated, but states still hold it
		RenewalStatus: string(renewal.RenewalStatus), RenewalReason: string(renewal.RenewalStatusReason),
	}
	// The top-level validations describe the first issue only; a method changed since then is in the options.
	if detail.ValidationMethod = string(value(in.Options).ValidationMethod); detail.ValidationMethod == "" && len(in.DomainValidationOptions) > 0 {
		detail.ValidationMethod = string(in.DomainValidationOptions[0].ValidationMethod)
	}
	for _, v := range renewal.DomainValidationOptions {
		if record := value(v.ResourceRecord); v.ValidationStatus != types.DomainStatusSuccess {
			detail.Awaited = append(detail.Awaited, resource.Validation{
				Domain: aws.ToString(v.DomainName), ByEmail: v.ValidationMethod == types.ValidationMethodEmail,
				RecordName: aws.ToString(record.Name), RecordType: string(record.Type), RecordValue: aws.ToString(record.Value),
			})
		}
	}
	return detail, nil
}

func (c *Region) certificateTags(ctx context.Context, arn string) (map[string]string, error) {
	out, err := c.acm().ListTagsForCertificate(ctx, &acm.ListTagsForCertificateInput{CertificateArn: &arn})
	tags := map[string]string{}
	for _, tag := range value(out).Tags {
		tags[aws.ToString(tag.Key)] = aws.ToString(tag.Value)
	}
	return tags, orNotFound(err)
}
