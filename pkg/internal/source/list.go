package source

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/driftwatch/driftwatch/pkg/finding"
	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/config"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
)

// maxStates is the most objects that one prefix may hold. More suggests a bucket that is not for states.
const maxStates = 20_000

// List finds the jobs under a configured source. session may be nil for a local one.
func List(ctx context.Context, session *awsx.Session, source config.Source) job.Listing {
	location, inS3 := awsx.ParseS3(source.Location)
	bucket, prefix := location.Bucket, location.Key
	if !inS3 {
		return job.Listing{Jobs: []job.Job{{Kind: job.KindSource, Source: LocalName(source.Location), SourceRole: source.RoleARN}}}
	}
	var keys []string
	region, err := awsx.InBucketRegion(ctx, session.As(source.RoleARN), func(ctx context.Context, client *s3.Client) (err error) {
		keys, err = stateKeys(ctx, client, bucket, prefix, source.Workspaces())
		return err
	})
	if err == nil && len(keys) == 0 { // a mistyped prefix must not pass for a clean one
		err = &problem.Problem{Reason: finding.Unreadable, Detail: "no state or plan is under this prefix"}
	}
	var listing job.Listing
	if err != nil {
		listing.Unlisted = []job.Unlisted{{Source: source.Location, Problem: awsx.Classify(err)}}
	}
	for _, key := range keys {
		listing.Jobs = append(listing.Jobs, job.Job{Kind: job.KindSource, Source: awsx.S3Location{Bucket: bucket, Key: key}.String(), SourceRole: source.RoleARN, BucketRegion: region, Listed: key != prefix})
	}
	return listing
}

// stateKeys lists the objects under prefix, in the default workspace and in each of the others.
func stateKeys(ctx context.Context, client *s3.Client, bucket, prefix, workspaces string) ([]string, error) {
	keys, err := appendKeys(ctx, client, nil, bucket, prefix)
	if err != nil || workspaces == "" || prefix == "" || strings.HasPrefix(prefix, workspaces+"/") {
		return keys, err
	}
	input := &s3.ListObjectsV2Input{Bucket: &bucket, Prefix: aws.String(workspaces + "/"), Delimiter: aws.String("/")}
	folders, err := awsx.All(ctx, s3.NewListObjectsV2Paginator(client, input), func(page *s3.ListObjectsV2Output) (folders []string) {
		for _, folder := range page.CommonPrefixes {
			folders = append(folders, aws.ToString(folder.Prefix))
		}
		return folders
	})
	for i := 0; err == nil && i < len(folders); i++ {
		keys, err = appendKeys(ctx, client, keys, bucket, folders[i]+prefix)
	}
	return keys, err
}

func appendKeys(ctx context.Context, client *s3.Client, keys []string, bucket, prefix string) ([]string, error) {
	for pages := s3.NewListObjectsV2Paginator(client, &s3.ListObjectsV2Input{Bucket: &bucket, Prefix: &prefix}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return keys, err
		}
		for _, object := range page.Contents {
			key := aws.ToString(object.Key)
			if key != prefix && (strings.HasSuffix(key, ".tflock") || strings.HasSuffix(key, ".backup")) || strings.HasSuffix(key, "/") {
				continue
			}
			if len(keys) == maxStates {
				return keys, fmt.Errorf("more than %d objects are under this prefix, and only that many are read: give narrower prefixes", maxStates)
			}
			keys = append(keys, key)
		}
	}
	return keys, nil
}

// LocalName spells a path the same way however it was typed, and wherever the checkout is, since ids depend on it.
func LocalName(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, absolute); err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative)
		}
	}
	return filepath.ToSlash(absolute)
}
