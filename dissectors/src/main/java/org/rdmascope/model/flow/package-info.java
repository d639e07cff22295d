/** The traffic of one direction of a connection, and sums of it. */
package org.rdmascope.model.flow;
