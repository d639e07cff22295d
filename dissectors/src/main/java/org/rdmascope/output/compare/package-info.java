/** What differs between two captures. */
package org.rdmascope.output.compare;
