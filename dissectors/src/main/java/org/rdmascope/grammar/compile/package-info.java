/** Turns a grammar into classes, by way of Kaitai Struct's compiler and Java's, and keeps them for the next run. */
package org.rdmascope.grammar.compile;
