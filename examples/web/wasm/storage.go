//go:build js && wasm

package main

import "syscall/js"

// A pageStorage is the table.Storage that static/storage.js provides.
type pageStorage struct{}

func (pageStorage) object() js.Value { return js.Global().Get("klondikeStorage") }

func (s pageStorage) Get(name string) string {
	if text := s.object().Call("get", name); !text.IsNull() {
		return text.String()
	}
	return ""
}

func (s pageStorage) Names(prefix string) []string {
	list := s.object().Call("names", prefix)
	names := make([]string, list.Length())
	for i := range names {
		names[i] = list.Index(i).String()
	}
	return names
}

func (s pageStorage) Set(name, text string) bool { return s.object().Call("set", name, text).Bool() }
func (s pageStorage) Remove(name string)         { s.object().Call("remove", name) }
