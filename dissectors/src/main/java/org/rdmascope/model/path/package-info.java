/** What happened to packets between two taps. */
package org.rdmascope.model.path;
