/** How ORD and IRD were negotiated, and how they were used. */
package org.rdmascope.analysis.depth;
