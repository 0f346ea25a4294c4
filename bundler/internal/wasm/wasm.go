// Package wasm reads what a WebAssembly module imports and exports.
package wasm

import (
	"bytes"
	"encoding/binary"
)

// A Module is the interface of a binary.
type Module struct {
	Imports []Import
	Exports []Export
}

// An Import is a name that the module needs from another.
type Import struct{ From, Name string }

// An Export is a name that the module offers.
type Export struct {
	Name     string
	IsGlobal bool
}

// The numbers are those of the binary format.
const (
	importSection = 2
	exportSection = 7

	function, table, memory, global, tag = 0, 1, 2, 3, 4

	nullableReference, reference = 0x63, 0x64
)

// Read returns the interface of a binary. It is not ok if that is not WebAssembly, or is cut short.
func Read(data []byte) (m Module, ok bool) {
	data, ok = bytes.CutPrefix(data, []byte("\x00asm\x01\x00\x00\x00"))
	for file := (reader{data: data}); ok && len(file.data) > 0; {
		id, section := file.number(), reader{data: file.bytes()}
		if id == importSection || id == exportSection {
			for n := section.number(); n > 0 && !section.failed; n-- {
				m.readEntry(id, &section)
			}
		}
		ok = !file.failed && !section.failed
	}
	return m, ok
}

func (m *Module) readEntry(section uint64, r *reader) {
	if section == importSection {
		m.Imports = append(m.Imports, Import{From: string(r.bytes()), Name: string(r.bytes())})
		r.skipImportType()
		return
	}
	m.Exports = append(m.Exports, Export{Name: string(r.bytes()), IsGlobal: r.number() == global})
	r.number() // its index
}

// A reader takes values off the front of data. Once it has failed, they are zero.
type reader struct {
	data   []byte
	failed bool
}

func (r *reader) fail() { r.data, r.failed = nil, true }

func (r *reader) number() uint64 {
	value, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.fail()
		return 0
	}
	r.data = r.data[size:]
	return value
}

func (r *reader) bytes() (value []byte) {
	if size := r.number(); size > uint64(len(r.data)) {
		r.fail()
	} else {
		value, r.data = r.data[:size], r.data[size:]
	}
	return value
}

func (r *reader) skipImportType() {
	switch r.number() {
	case function:
		r.number()
	case table:
		r.skipValueType()
		r.skipLimits()
	case memory:
		r.skipLimits()
	case global:
		r.skipValueType()
		r.number() // whether it is mutable
	case tag:
		r.number()
		r.number()
	default:
		r.fail()
	}
}

func (r *reader) skipValueType() {
	if kind := r.number(); kind == nullableReference || kind == reference {
		r.number()
	}
}

func (r *reader) skipLimits() {
	hasMaximum := r.number()&1 != 0
	r.number()
	if hasMaximum {
		r.number()
	}
}
