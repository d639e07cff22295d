meta: {id: common, endian: be}
seq:
  - {id: word, type: u2}
enums:
  colour: {1: red, 2: green}
