def post_as(server, member):
    """Posts through the running server, which pushes the change at once and not at its next look."""

    def post(route, *args, **data):
        with server.client(member) as client:
            response = client.post(member.url(route, *args), data=data)
        assert response.status_code == 200, response.text

    return post
