# Says what it was given.
meta: {id: probe, endian: be}
params:
  - {id: from_active, type: bool}
  - {id: part, type: str}
seq:
  - {id: first, type: u1}
  - {id: rest, size-eos: true}
instances:
  what: {value: 'part + (from_active ? ">" : "<") + _io.size.to_s'}
