package source

import (
	"cmp"
	"context"
	"errors"
	"io/fs"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
	"github.com/driftwatch/driftwatch/pkg/internal/job"
	"github.com/driftwatch/driftwatch/pkg/internal/problem"
	"github.com/driftwatch/driftwatch/pkg/internal/source/input"
)

// s3Backend holds the objects of a bucket, in whichever region that is.
//
// Its List is in s3_list.go. The role that lists may not read and the role that reads may not list, and the test that
// holds each role to its calls goes by file.
type s3Backend struct{}

var errOffline = problem.Unreadable("it is in S3, and this scan is offline")

func (s3Backend) Syntax() string { return awsx.S3Location{Bucket: "bucket", Key: "prefix"}.String() }

func (s3Backend) Holds(location string) bool {
	_, inS3 := awsx.ParseS3(location)
	return inS3
}

func (s3Backend) Open(ctx context.Context, session *awsx.Session, j job.Job) (*input.Input, error) {
	if session == nil {
		return nil, errOffline
	}
	location, _ := awsx.ParseS3(j.Source)
	cfg := session.As(j.SourceRole)
	cfg = awsx.InRegion(cfg, cmp.Or(j.BucketRegion, cfg.Region))
	var object *s3.GetObjectOutput
	_, err := awsx.InBucketRegion(ctx, cfg, func(ctx context.Context, client *s3.Client) (err error) {
		object, err = client.GetObject(ctx, &s3.GetObjectInput{Bucket: &location.Bucket, Key: &location.Key})
		return err
	})
	if awsx.Code(err) == "NoSuchKey" {
		return nil, errors.Join(awsx.Classify(err), fs.ErrNotExist)
	}
	if err != nil {
		return nil, err
	}
	return &input.Input{
		Body:     object.Body,
		Size:     aws.ToInt64(object.ContentLength),
		Uploaded: aws.ToTime(object.LastModified).UTC(),
	}, nil
}
