/** The results as immutable values, and the words of the domain. It depends on nothing that reads a capture. */
package org.rdmascope.model;
