/** What a compiled grammar reads from, and calls to say where it is. */
package org.rdmascope.grammar.stream;
