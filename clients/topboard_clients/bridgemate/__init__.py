"""The link between an event and Bridgemate Control Software, through the maker's Data Connector."""
