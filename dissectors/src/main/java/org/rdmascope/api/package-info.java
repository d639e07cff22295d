/**
 * The public Java API: a program written against this package keeps working in later releases. Every other package is
 * internal. Start with {@link org.rdmascope.api.CaptureAnalysis}; words such as {@code rocev2} are those of the JSON
 * tables.
 */
package org.rdmascope.api;
