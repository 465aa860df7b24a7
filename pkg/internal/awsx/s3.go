package awsx

import (
	"context"
	"errors"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

// SplitS3 splits s3://bucket/key. It reports false for anything else.
func SplitS3(location string) (bucket, key string, ok bool) {
	rest, ok := strings.CutPrefix(location, "s3://")
	bucket, key, _ = strings.Cut(rest, "/")
	return bucket, key, ok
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
