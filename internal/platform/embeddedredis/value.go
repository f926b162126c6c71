package embeddedredis

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/alicebob/miniredis/v2"
)

// The kinds of key, as Redis's TYPE names them.
const (
	stringKind = "string"
	listKind   = "list"
	hashKind   = "hash"
	setKind    = "set"
	sortedKind = "zset"
)

var kinds = []string{stringKind, listKind, hashKind, setKind, sortedKind}

// value is a copy of what a key holds, in the shape of its rows. A key that does not exist is nil.
type value struct {
	kind   string
	list   []string
	fields map[string]string // of every kind but a list
	expiry time.Duration     // on the store's clock; zero for never
}

// get copies a key out of memory. Its getters fail only for a key of another kind.
func get(memory *miniredis.Miniredis, name string, clock time.Duration) *value {
	v := &value{kind: memory.Type(name)}
	switch v.kind {
	case "":
		return nil
	case stringKind:
		text, _ := memory.Get(name)
		v.fields = map[string]string{"": text}
	case listKind:
		list, _ := memory.List(name)
		v.list = slices.Clone(list)
	case hashKind:
		fields, _ := memory.HKeys(name)
		v.fields = make(map[string]string, len(fields))
		for _, field := range fields {
			v.fields[field] = memory.HGet(name, field)
		}
	case setKind:
		members, _ := memory.Members(name)
		v.fields = make(map[string]string, len(members))
		for _, member := range members {
			v.fields[member] = ""
		}
	case sortedKind:
		scores, _ := memory.SortedSet(name)
		v.fields = make(map[string]string, len(scores))
		for member, score := range scores {
			v.fields[member] = strconv.FormatFloat(score, 'f', -1, 64)
		}
	}
	if life := memory.TTL(name); life > 0 {
		v.expiry = clock + life
	}
	return v
}

// put makes a key in memory hold v. The setters fail only for a key of another kind.
func (v *value) put(memory *miniredis.Miniredis, name string, clock time.Duration) {
	if memory.Del(name); v == nil {
		return
	}
	if v.kind == listKind {
		_, _ = memory.Push(name, v.list...)
	}
	for field, text := range v.fields {
		switch v.kind {
		case stringKind:
			_ = memory.Set(name, text)
		case hashKind:
			memory.HSet(name, field, text)
		case setKind:
			_, _ = memory.SetAdd(name, field)
		case sortedKind:
			score, _ := strconv.ParseFloat(text, 64)
			_, _ = memory.ZAdd(name, score, field)
		}
	}
	if v.expiry != 0 {
		memory.SetTTL(name, v.expiry-clock)
	}
}

func (v *value) equal(other *value) bool {
	if v == nil || other == nil {
		return v == other
	}
	return v.kind == other.kind && v.expiry == other.expiry && slices.Equal(v.list, other.list) && maps.Equal(v.fields, other.fields)
}

// newValue makes a value of its items, each a field and a text. A list's are in order.
func newValue(kind string, items [][2]string, expiry time.Duration) value {
	v := value{kind: kind, expiry: expiry}
	if kind == listKind {
		v.list = make([]string, len(items))
		for i, item := range items {
			v.list[i] = item[1]
		}
		return v
	}
	v.fields = make(map[string]string, len(items))
	for _, item := range items {
		v.fields[item[0]] = item[1]
	}
	return v
}
