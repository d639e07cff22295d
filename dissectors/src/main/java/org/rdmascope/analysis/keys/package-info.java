/** The life of each memory key. */
package org.rdmascope.analysis.keys;
