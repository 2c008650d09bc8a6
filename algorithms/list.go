package algorithms

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/masker/masker/rulesets"
)

// maxFileSize bounds list and binary files, which stay in memory for the whole run.
const maxFileSize = 64 << 20

// list is a sequence of texts, none empty.
type list struct {
	entries []string
	digest  string
	// byLength gives the entries, shortest first.
	byLength func() []string
}

func newList(entries []string) *list {
	return &list{entries: entries, digest: digest(entries), byLength: sync.OnceValue(func() []string {
		return slices.SortedStableFunc(slices.Values(entries), func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	})}
}

// within gives the entries of at most so many bytes.
func (l *list) within(bytes int) []string {
	sorted := l.byLength()
	n, _ := slices.BinarySearchFunc(sorted, bytes, func(entry string, bytes int) int {
		if len(entry) <= bytes {
			return -1
		}
		return 1
	})
	return sorted[:n]
}

// readList reads a text file with an entry on each line, less blank lines and surrounding space.
func readList(path string) (*list, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, fmt.Errorf("%s cannot be decoded: %w", path, err)
	}
	var entries []string
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), "\n") {
		// After a byte order mark, the decoder has put U+FFFD in place of whatever was malformed.
		if !storableText(line) || strings.Contains(line, "\uFFFD") {
			at := rulesets.Position{File: path, Line: i + 1}
			return nil, rulesets.Problems{at.Problemf("this line is not UTF-8 text; save the file as UTF-8")}
		}
		if entry := strings.TrimSpace(line); entry != "" {
			entries = append(entries, entry)
		}
	}
	if entries == nil {
		return nil, fmt.Errorf("%s is empty; put a value on each line", path)
	}
	return newList(entries), nil
}

// blob is a file's bytes.
type blob struct {
	name   string
	data   []byte
	digest string
}

func readBlob(path string) (*blob, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(data)
	return &blob{name: path, data: data, digest: hex.EncodeToString(sum[:])}, nil
}

// readFile looks before it opens, since a pipe or a device could keep it waiting for good.
func readFile(path string) ([]byte, error) {
	var data []byte
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > maxFileSize:
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", path, maxFileSize>>20)
	default:
		data, err = os.ReadFile(path)
	}
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return nil, fmt.Errorf("%s cannot be read: %w", path, failure.Err)
	}
	return data, err
}
