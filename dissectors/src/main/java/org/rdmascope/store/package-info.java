/** Keeps frames and their notes in temporary files, for random access. */
package org.rdmascope.store;
