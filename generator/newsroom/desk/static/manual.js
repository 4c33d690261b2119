// Its validator would send the desk's address to another host.
SwaggerUIBundle({ url: "/openapi.json", dom_id: "#manual", validatorUrl: null });
