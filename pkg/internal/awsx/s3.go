package awsx

import (
	"context"
	"errors"
	"regexp"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// S3Scheme starts the URL of anything in S3.
const S3Scheme = "s3://"

// S3Location is an object in a bucket or, where Key is a prefix, some of them.
type S3Location struct{ Bucket, Key string }

func (l S3Location) String() string { return S3Scheme + l.Bucket + "/" + l.Key }

const bucketName = `([\w.-]{3,255})`

var (
	s3URL       = regexp.MustCompile(`(?s)^` + S3Scheme + bucketName + `(?:/(.*))?$`)
	s3URLInText = regexp.MustCompile(S3Scheme + bucketName)
)

// ParseS3 reads s3://bucket/key. It reports false for anything else.
func ParseS3(url string) (S3Location, bool) {
	match := s3URL.FindStringSubmatch(url)
	if match == nil {
		return S3Location{}, false
	}
	return S3Location{Bucket: match[1], Key: match[2]}, true
}

// BucketIn returns the bucket of the first S3 URL in a text, or "".
func BucketIn(text string) string {
	if match := s3URLInText.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// S3 returns a client for cfg's region.
func S3(cfg aws.Config) *s3.Client {
	return s3.NewFromConfig(cfg, func(o *s3.Options) {
		o.UsePathStyle = o.BaseEndpoint != nil // a stand-in has no host name for each bucket
	})
}

// InBucketRegion makes an S3 call, and makes it again in the bucket's own region if S3 says that it is elsewhere.
// It returns the region that answered.
func InBucketRegion(ctx context.Context, cfg aws.Config, call func(context.Context, *s3.Client) error) (string, error) {
	err := call(ctx, S3(cfg))
	if response, ok := errors.AsType[*smithyhttp.ResponseError](err); ok && Status(err) != 0 {
		if region := response.Response.Header.Get("X-Amz-Bucket-Region"); region != "" && region != cfg.Region {
			return region, call(ctx, S3(InRegion(cfg, region)))
		}
	}
	return cfg.Region, err
}
