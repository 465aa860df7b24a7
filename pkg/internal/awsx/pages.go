package awsx

import "context"

// Pager is the shape of every SDK paginator.
type Pager[Page, Options any] interface {
	HasMorePages() bool
	NextPage(context.Context, ...func(*Options)) (Page, error)
}

// All reads every page and gathers what items takes from each. With an error come the items read before it.
func All[Item, Page, Options any](ctx context.Context, pager Pager[Page, Options], items func(Page) []Item) ([]Item, error) {
	all := []Item{}
	for pager.HasMorePages() {
		page, err := pager.NextPage(ctx)
		if err != nil {
			return all, err
		}
		all = append(all, items(page)...)
	}
	return all, nil
}

// Map converts each item of a page.
func Map[From, To any](items []From, convert func(From) To) []To {
	if len(items) == 0 {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
