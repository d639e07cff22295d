/** How numbers, keys and names are spelled for people. */
package org.rdmascope.text;
