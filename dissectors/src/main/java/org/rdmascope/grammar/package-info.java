/** The user's own Kaitai Struct grammars: which messages they decode, and the fields that they give. */
package org.rdmascope.grammar;
