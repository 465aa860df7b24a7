package store

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/driftwatch/driftwatch/pkg/internal/awsx"
)

// keysAtOnce is the most that BatchGetItem takes.
const keysAtOnce = 100

// Table is a Store in DynamoDB. Its partition key is "kind" and its sort key "key", both strings.
type Table struct {
	name   string
	client *dynamodb.Client
}

// NewTable makes no call.
func NewTable(cfg aws.Config, name string) *Table { return &Table{name, dynamodb.NewFromConfig(cfg)} }

type row = map[string]types.AttributeValue

func text(value string) types.AttributeValue { return &types.AttributeValueMemberS{Value: value} }

func number(n int64) types.AttributeValue {
	return &types.AttributeValueMemberN{Value: strconv.FormatInt(n, 10)}
}

func (t *Table) failed(err error) error {
	return fmt.Errorf("table %s: %w", t.name, awsx.Classify(err))
}

func (t *Table) decode(into map[string]Item, rows []row) error {
	for _, r := range rows {
		fields := map[string]string{}
		for name, value := range r {
			switch value := value.(type) {
			case *types.AttributeValueMemberS:
				fields[name] = value.Value
			case *types.AttributeValueMemberN:
				fields[name] = value.Value
			}
		}
		format, _ := strconv.Atoi(fields["format_version"])
		if err := checkFormat(format); err != nil {
			return t.failed(err)
		}
		revision, _ := strconv.ParseInt(fields["revision"], 10, 64)
		into[fields["key"]] = Item{revision, json.RawMessage(fields["data"])}
	}
	return nil
}

// Get implements Store.
func (t *Table) Get(ctx context.Context, kind string, keys ...string) (map[string]Item, error) {
	found := map[string]Item{}
	for chunk := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(keys))), keysAtOnce) {
		wanted := awsx.Map(chunk, func(key string) row { return row{"kind": text(kind), "key": text(key)} })
		// A call that returns has read at least one key, so this ends.
		for len(wanted) > 0 {
			out, err := t.client.BatchGetItem(ctx, &dynamodb.BatchGetItemInput{
				RequestItems: map[string]types.KeysAndAttributes{t.name: {Keys: wanted, ConsistentRead: aws.Bool(true)}},
			})
			if err != nil {
				return nil, t.failed(err)
			}
			if err := t.decode(found, out.Responses[t.name]); err != nil {
				return nil, err
			}
			wanted = out.UnprocessedKeys[t.name].Keys
		}
	}
	return found, nil
}

// List implements Store.
func (t *Table) List(ctx context.Context, kind string) (map[string]Item, error) {
	rows, err := awsx.All(ctx, dynamodb.NewQueryPaginator(t.client, &dynamodb.QueryInput{
		TableName: &t.name, ConsistentRead: aws.Bool(true), KeyConditionExpression: aws.String("#kind = :kind"),
		ExpressionAttributeNames: map[string]string{"#kind": "kind"}, ExpressionAttributeValues: row{":kind": text(kind)},
	}), func(page *dynamodb.QueryOutput) []row { return page.Items })
	if err != nil {
		return nil, t.failed(err)
	}
	found := map[string]Item{}
	return found, t.decode(found, rows)
}

// Put implements Store.
func (t *Table) Put(ctx context.Context, kind, key string, read int64, data json.RawMessage) (revision int64, err error) {
	condition, values := "attribute_not_exists(revision)", row(nil)
	if read != 0 {
		condition, values = "revision = :read", row{":read": number(read)}
	}
	item := row{"kind": text(kind), "key": text(key)}
	if data == nil {
		_, err = t.client.DeleteItem(ctx, &dynamodb.DeleteItemInput{TableName: &t.name, Key: item, ConditionExpression: &condition, ExpressionAttributeValues: values})
	} else {
		revision = newRevision()
		item["format_version"], item["revision"], item["data"] = number(FormatVersion), number(revision), text(string(data))
		_, err = t.client.PutItem(ctx, &dynamodb.PutItemInput{TableName: &t.name, Item: item, ConditionExpression: &condition, ExpressionAttributeValues: values})
	}
	switch {
	case awsx.Code(err) == "ConditionalCheckFailedException":
		return 0, ErrConflict
	case err != nil:
		return 0, t.failed(err)
	}
	return revision, nil
}

// Sync implements Store. Each Put is durable already.
func (*Table) Sync(context.Context) error { return nil }
