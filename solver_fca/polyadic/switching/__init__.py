"""Switching generators: the component-wise intersections of two distinct concepts.

By the literal definition (Ignatov, "On closure operators related to maximal tricliques in
tripartite hypergraphs") some component must be non-empty. The *solid* ones have no empty component.
"""
