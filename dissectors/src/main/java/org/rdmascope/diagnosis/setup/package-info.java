/** Connections that were refused, went unanswered or were slow to come up. */
package org.rdmascope.diagnosis.setup;
